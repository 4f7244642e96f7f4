// The server's stream of signals, shared by all the windows of one browser.
//
// A browser allows six connections to a server, so a stream for each window would hang the site.
// The visible window that connected last holds the stream, and passes on all that it hears.
//
// The server signals as soon as a stream is opened. If that does not come, a proxy is holding the
// stream back, and the window polls instead.

const RETRY_MS = 1000;
const SIGNED_OUT_RETRY_MS = 5000;
// The server pings every ten seconds. A phone that changes networks hears nothing, and no error.
const SILENCE_MS = 25_000;
const POLL_MS = 2000;
const POLLS_BETWEEN_TRIES = 15;
const TOO_MANY_STREAMS = 429;

// `hear` is called with "changed", or with "lost" when signals may be being missed.
export function listen(address, hear) {
  // A player's stream tells only of what that seat sees.
  const name = `${address} ${document.body.dataset.seat ?? ""}`;
  // Before iOS 15.4 there is no channel, and each visible window has a stream of its own.
  const windows = window.BroadcastChannel ? new BroadcastChannel(name) : { postMessage() {} };
  let held, claim, timer;
  let latestClaim = 0;

  function receive(news, wait = SILENCE_MS) {
    if (document.hidden) return;
    clearTimeout(timer);
    timer = setTimeout(connect, wait);
    if (news !== "ping") hear(news);
  }

  function share(news, wait) {
    windows.postMessage({ news });
    receive(news, wait);
  }

  function release() {
    clearTimeout(timer);
    held?.abort();
    held = null;
  }

  function leave() {
    if (held) windows.postMessage({ news: "left" });
    release();
  }

  // The window keeps its claim, so that the others go on listening to it.
  function poll(left = POLLS_BETWEEN_TRIES) {
    release();
    held = new AbortController();
    share("changed");
    clearTimeout(timer);
    timer = setTimeout(left ? () => poll(left - 1) : connect, POLL_MS);
  }

  async function connect() {
    if (document.hidden) return leave();
    release();
    const own = (held = new AbortController());
    claim = latestClaim = Math.max(Date.now(), latestClaim + 1) + Math.random();
    windows.postMessage({ claim });
    timer = setTimeout(() => poll(), POLL_MS);
    let status, worked;
    try {
      // Not an EventSource, which hides the pings and the reason for a refusal.
      const response = await fetch(address, { signal: own.signal });
      status = response.status;
      if (response.ok) {
        await readLines(response, (line) => {
          worked = true;
          share(line.startsWith("data:") ? "changed" : "ping");
        });
      }
    } catch {
      // It is lost, just as if it had ended.
    }
    if (held !== own) return;
    if (status === TOO_MANY_STREAMS) return poll();
    // A browser cuts the stream of a page that is being left, so only a failure to connect is a loss.
    share(worked ? "ping" : "lost", status === 403 ? SIGNED_OUT_RETRY_MS : RETRY_MS);
  }

  windows.onmessage = ({ data }) => {
    if (data.news === "left") return held || connect();
    if (data.news) return held || receive(data.news);
    latestClaim = Math.max(latestClaim, data.claim);
    if (held && data.claim < claim) return windows.postMessage({ claim });
    release();
    receive("ping");
  };

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", leave);
  connect();
}

async function readLines(response, onLine) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let read; !(read = await reader.read()).done; ) {
    const lines = (rest + decoder.decode(read.value)).split("\n");
    rest = lines.pop();
    lines.forEach(onLine);
  }
}
