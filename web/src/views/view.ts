// What every view is given.

import type { Reading } from "../engine/types";

export interface ViewProps {
  question: Reading;
}
