// Charts. Every value is also written out, and the donut's slices differ in pattern as well as colour.

import { html, svg } from "../common/dom.js";
import { number } from "../common/words.js";

/** @typedef {{ label: string, value: number, text: string }} Datum */

/**
 * What the moves were.
 * @param {{ correct: number, hints: number, mistakes: number }} counts
 */
export function donut({ correct, hints, mistakes }) {
  const slices = [
    { label: "Correct moves", value: correct, look: "correct" },
    { label: "Hints", value: hints, look: "hints" },
    { label: "Mistakes", value: mistakes, look: "mistakes" },
  ];
  const whole = correct + hints + mistakes;
  const ring = { cx: 60, cy: 60, r: 48, pathLength: whole || 1, transform: "rotate(-90 60 60)" };
  const arcs = slices.map(({ value, look }, index) => {
    const start = slices.slice(0, index).reduce((sum, slice) => sum + slice.value, 0);
    return (
      value > 0 &&
      svg("circle", { ...ring, class: look, "stroke-dasharray": `${value} ${whole}`, "stroke-dashoffset": -start })
    );
  });
  const picture = svg(
    "svg",
    {
      viewBox: "0 0 120 120",
      role: "img",
      "aria-label": slices.map(({ label, value }) => `${label}: ${value}`).join(", "),
    },
    svg("circle", ring),
    ...arcs,
    svg("text", { x: 60, y: 63, class: "whole" }, number(whole)),
    svg("text", { x: 60, y: 76 }, "in all"),
  );
  const keys = slices.map(({ label, value, look }) => {
    const swatch = svg(
      "svg",
      { viewBox: "0 0 10 10", "aria-hidden": true },
      svg("path", { d: "M0 5H10", class: look }),
    );
    return html("li", {}, swatch, label, " ", html("b", {}, number(value)));
  });
  return html("div", { class: "donut" }, picture, html("ul", {}, ...keys));
}

/**
 * Bars from a baseline of zero.
 * @param {"bars" | "columns"} direction
 * @param {Datum[]} data
 * @param {number} top The value that fills the chart.
 */
export function barChart(direction, data, top = Math.max(1, ...data.map(({ value }) => value))) {
  const items = data.map(({ label, value, text }) => {
    const track = html("span", { class: "track" }, html("i"), html("b", {}, text));
    track.style.setProperty("--share", String(value / top));
    return html("li", {}, html("span", {}, label), " ", track);
  });
  return html("ol", { class: direction }, ...items);
}
