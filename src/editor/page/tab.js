// The name under which the program keeps this tab's undo history.
//
// Each open tab holds a lock on a number. A reloaded tab takes its number again, and a new tab takes the lowest free
// one, so closing the page and opening it again finds the same history.

/** How long a reloaded page waits for the one it replaces to let go. A duplicated tab waits in vain. */
const HANDOVER_MILLISECONDS = 500;

/**
 * Whether the lock was taken. It is then held until the page ends.
 * @param {number} number
 * @param {LockOptions} options
 * @returns {Promise<boolean>}
 */
function claim(number, options) {
  return new Promise((resolve) => {
    const hold = (/** @type {Lock | null} */ lock) => (resolve(lock !== null), lock && new Promise(() => {}));
    navigator.locks.request(`tab ${number}`, options, hold).catch(() => resolve(false));
  });
}

async function tabNumber() {
  const earlier = Number(sessionStorage.getItem("tab"));
  if (earlier && (await claim(earlier, { signal: AbortSignal.timeout(HANDOVER_MILLISECONDS) }))) return earlier;
  let number = 1;
  while (!(await claim(number, { ifAvailable: true }))) number++;
  sessionStorage.setItem("tab", String(number));
  return number;
}

// Locks do not reach from one browser to another.
const browser = localStorage.getItem("browser") ?? crypto.randomUUID();
localStorage.setItem("browser", browser);

export const tab = `${browser}-${await tabNumber()}`;
