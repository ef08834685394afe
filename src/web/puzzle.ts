// One puzzle, and its steps one at a time.
import { element } from "./dom.js";
import type { Report } from "./protocol.js";

/** `prepare` gets each frame's text as it is shown. */
export function puzzleCard({ puzzle }: Report, prepare: (text: HTMLElement) => void): HTMLElement[] {
  if (!puzzle) return [];
  const { title, frames } = puzzle;
  const board = element("div", { className: "figures" });
  const text = element("div", { ariaLive: "polite" });
  const slider = element("input", { type: "range", min: "0", max: String(frames.length - 1), ariaLabel: "Step" });
  const show = (wanted: number): void => {
    slider.valueAsNumber = wanted;
    const at = slider.valueAsNumber;
    // The frames escape everything that came from the file.
    [board.innerHTML, text.innerHTML] = [frames[at]!.figure, frames[at]!.text];
    prepare(text);
    // A disabled button would lose the focus.
    [back.ariaDisabled, next.ariaDisabled] = [String(at === 0), String(at === frames.length - 1)];
  };
  const [back, next] = [element("button", { type: "button" }, "Back"), element("button", { type: "button" }, "Next")];
  back.addEventListener("click", () => show(slider.valueAsNumber - 1));
  next.addEventListener("click", () => show(slider.valueAsNumber + 1));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  slider.hidden = frames.length <= 2;
  show(0);
  const controls = element("div", { className: "row", hidden: frames.length === 1 }, back, next, slider);
  const body = element("div", { className: "beside" }, board, element("div", {}, controls, text));
  return [element("section", { className: "card", id: "puzzle" }, element("h2", {}, title), body)];
}
