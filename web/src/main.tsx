import { render } from "preact";
import { App } from "./app";
import { load } from "./engine";
import "./style/base.css";
import "./style/boards.css";
import "./style/answers.css";
import "./style/rules.css";
import "./style/puzzles.css";

const page = document.getElementById("page") as HTMLElement;
render(<p class="splash">Loading gridcount…</p>, page);
load().then(
  () => render(<App />, page),
  (error: unknown) =>
    render(
      <p class="splash" role="alert">
        The engine could not be loaded. Check the connection and reload, or try a newer browser. (
        {String(error)})
      </p>,
      page,
    ),
);
