// A failure as HTML.
import { toJson } from "../../core/values.js";
import { formatCount } from "../../core/words.js";
import { picturesOf } from "../../puzzles/index.js";
import type { Picture } from "../../puzzles/picture.js";
import type { Failure } from "../../run/results.js";
import { originName } from "../../run/summary.js";
import { cropped, PHONE } from "./crop.js";
import { escapeMarkup as escape } from "./escape.js";
import type { Card } from "./gallery.js";
import { fieldAtFault } from "./phrases.js";
import { drawSvg } from "./svg.js";

/** Lines are told apart by their colours, and some rules have no drawing. */
function legend({ figures = [], undrawn = [] }: Picture): string {
  const keys = figures.flatMap(({ name, marks: [mark] }) =>
    mark?.shape === "cage"
      ? []
      : `<span class="${mark && "tone" in mark && mark.shape !== "circle" ? `key ${mark.tone}` : ""}">${escape(name)}</span>`,
  );
  return [...new Set(keys), ...undrawn.map(escape)].join(", ");
}

function figure(picture: Picture, title: string, screen = ""): string {
  const lines = [picture.caption, legend(picture)].filter(Boolean);
  const caption = lines.length > 0 ? `<figcaption class="faint">${lines.join("<br>")}</figcaption>` : "";
  return `<figure class="${screen}">${drawSvg(picture, title)}${caption}</figure>`;
}

/** A phone gets less of a large board, so that its numbers can be read. */
export function figures(picture: Picture, title: string): string {
  const small = cropped(picture, PHONE);
  return small === picture
    ? figure(picture, title)
    : figure(cropped(picture), title, "on-desk") + figure(small, title, "on-phone");
}

const MAX_QUOTED = 400;

function quoted(value: unknown): string {
  const text = typeof value === "string" ? value : Array.isArray(value) ? toJson(value) : "";
  return (
    text && `<code class="quoted">${escape(text.slice(0, MAX_QUOTED))}${text.length > MAX_QUOTED ? "..." : ""}</code>`
  );
}

/** `misfit` is a board as it was written, where it cannot be drawn. */
export function cardOf(failure: Failure, misfit?: unknown): Card {
  const { code, message, record } = failure.finding;
  const pictures = picturesOf(failure);
  const place = [originName(failure.finding), `record ${formatCount(record)}`, fieldAtFault(failure.finding)]
    .filter(Boolean)
    .join(" · ");
  const isWide = pictures.length > 1 || (pictures[0]?.width ?? 0) > PHONE.whole;
  const html = `<article class="card${isWide ? " wide" : ""}"><p class="faint">${escape(place)}</p>
<p><span class="code">${code}</span>: <span class="message">${escape(message)}</span></p>
<div class="figures">${pictures.map((picture) => figures(picture, message)).join("")}${quoted(misfit)}</div></article>\n`;
  return { code, html };
}
