import type { Check } from "../judge/result.ts";

/** Tasks run side by side; `task` is a label for people that is unique among those running. */
export type ProgressEvent =
  | { readonly type: "started"; readonly task: string }
  | { readonly type: "activity"; readonly task: string; readonly text: string }
  | { readonly type: "finished"; readonly task: string; readonly check?: Check };

export type Progress = (event: ProgressEvent) => void;
