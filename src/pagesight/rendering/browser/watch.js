// Runs in every frame before the page's own scripts. It notes the work that may still bring content, so that a page
// with none can be read at once.
(() => {
  const PATIENCE = 2500; // how long after loading, or after a reply, a timer is still waited for
  const MAX_TICKS = 20; // an interval that fires more often is an animation or a poll
  const { setTimeout, setInterval, clearTimeout, fetch } = window;
  const now = performance.now.bind(performance);
  const timers = new Map(); // id to the time at which it is next due
  let requests = 0;
  let replies = 0;
  let leaving = false;
  let horizon = Infinity;

  const schedule = (native, repeats) => (handler, delay, ...rest) => {
    const wait = Number(delay) || 0;
    let ticks = 0;
    const id = native(() => {
      if (repeats && ++ticks < MAX_TICKS) timers.set(id, now() + wait);
      else timers.delete(id);
      if (typeof handler === "function") handler.apply(window, rest);
      else (0, eval)(String(handler));
    }, wait);
    timers.set(id, now() + wait);
    return id;
  };
  window.setTimeout = schedule(setTimeout, false);
  window.setInterval = schedule(setInterval, true);
  window.clearTimeout = window.clearInterval = (id) => {
    timers.delete(id);
    clearTimeout(id);
  };

  const ended = () => {
    requests--;
    if (++replies <= 3) horizon = Math.max(horizon, now() + PATIENCE / 2);
  };
  const tracked = (native) => function (...args) {
    requests++;
    return native.apply(this, args).finally(ended);
  };
  window.fetch = tracked(fetch);
  for (const read of ["json", "text", "arrayBuffer", "blob"]) Response.prototype[read] = tracked(Response.prototype[read]);
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (...args) {
    send.apply(this, args);
    if (this.readyState === XMLHttpRequest.DONE) return;
    requests++;
    this.addEventListener("loadend", ended, { once: true });
  };

  // Shows what a reader would see on scrolling down and waiting.
  const reveal = (root) => {
    for (const element of root.querySelectorAll("*")) {
      if (getComputedStyle(element).contentVisibility === "auto") {
        element.style.setProperty("content-visibility", "visible", "important");
      }
      if (element.localName === "iframe" && element.loading === "lazy" && element.checkVisibility()) {
        requests++;
        let waiting = true;
        const done = () => { if (waiting) ended(); waiting = false; };
        element.addEventListener("load", done);
        setTimeout(done, 1000); // it may have loaded already
        element.loading = "eager";
      }
      if (element.shadowRoot) reveal(element.shadowRoot);
    }
    for (const animation of root.getAnimations()) {
      if (animation.playState === "running" && animation.effect?.getComputedTiming().endTime < Infinity) animation.finish();
    }
  };

  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const loading = () =>
    leaving || document.readyState !== "complete" || requests > 0 || document.fonts.status === "loading";
  const busy = () => loading() || [...timers.values()].some((due) => due <= horizon);

  // Resolves to whether all had arrived within `limit` milliseconds.
  const settle = async (limit) => {
    const deadline = now() + limit;
    while (document.readyState !== "complete" && now() < deadline) await pause(10);
    horizon = now() + PATIENCE;
    do {
      // Two quiet moments in a row, as one piece of work often starts the next a frame later.
      for (let quiet = document.scripts.length || busy() ? 0 : 2; quiet < 2 && now() < deadline; ) {
        await pause(20);
        quiet = busy() ? 0 : quiet + 1;
      }
      reveal(document);
    } while (busy() && now() < deadline);
    return !loading();
  };
  Object.defineProperty(window, "__pagesightSettle", { value: settle });

  // An `onerror` that names another missing image would keep the page loading for ever.
  const failures = new WeakMap();
  addEventListener("error", (event) => {
    if (event.target.localName !== "img") return;
    failures.set(event.target, (failures.get(event.target) ?? 0) + 1);
    if (failures.get(event.target) > 2) event.stopImmediatePropagation();
  }, true);

  const stay = () => { leaving = false; };
  Object.defineProperty(window, "__pagesightStay", { value: stay });

  window.navigation?.addEventListener("navigate", (event) => {
    if (window !== top || event.destination.sameDocument || event.downloadRequest !== null) return;
    const destination = new URL(event.destination.url);
    if (location.hostname.endsWith(".pagesight.invalid") && destination.origin !== location.origin) {
      event.preventDefault(); // a saved page may send its reader on to the live site, which leaves nothing to read
    } else if (destination.protocol.startsWith("http")) {
      leaving = true;
      event.signal.addEventListener("abort", stay);
    }
  });
})();
