// When a tap closes a dialog or brings another view, the second half of a double tap must not press what was behind.
// Nor may it pass over a message that the first half brought: a button that brings one has `data-to-read`.

const DOUBLE_TAP_MILLISECONDS = 400;
const FINGER_PIXELS = 16;

/** @type {{ control: Element, x: number, y: number, time: number } | undefined} */
let last;

/** @param {MouseEvent} event */
function isStray({ x, y, timeStamp }) {
  if (!last || timeStamp - last.time > DOUBLE_TAP_MILLISECONDS) return false;
  if (Math.hypot(x - last.x, y - last.y) > FINGER_PIXELS) return false;
  if (last.control.hasAttribute("data-to-read")) return true;
  // A button that was drawn afresh has not gone anywhere.
  return last.control.isConnected && !last.control.contains(document.elementFromPoint(last.x, last.y));
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target, detail, x, y, timeStamp: time } = event;
  if (detail === 0 || !(target instanceof Element)) return;
  if (isStray(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    const control = target.closest("button, a");
    last = control ? { control, x, y, time } : undefined;
  }
}

export function ignoreStrayTaps() {
  addEventListener("click", onClick, { capture: true });
}
