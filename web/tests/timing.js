// For the benchmark: opens a fresh page at an address, and asks it a question several times. It
// prints each answer and its seconds.

import { start } from "./start.js";

const [address, line, times] = process.argv.slice(2);

/** Runs in the page. It times from the change of address to the answer in the document. */
function timed(hash) {
  return new Promise((resolve) => {
    const began = performance.now();
    new MutationObserver((_, observer) => {
      const answer = document.querySelector('#answer[aria-busy="false"] .headline')?.textContent;
      if (!answer) return;
      observer.disconnect();
      resolve({ answer, seconds: (performance.now() - began) / 1000 });
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    location.hash = hash;
  });
}

const { browser, home, stop } = await start();
const page = await browser.newPage();
for (let turn = 0; turn < Number(times); turn++) {
  await page.goto(home + address);
  await page.locator("header").waitFor();
  // As long as a quick user takes to click, while the browser ends its own start.
  await page.waitForTimeout(1000);
  console.log(JSON.stringify(await page.evaluate(timed, `#q=${encodeURIComponent(line)}`)));
}
await stop();
