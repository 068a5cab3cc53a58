// What outlasts a reload. A browser may refuse storage to a page in a frame; play goes on.

/** @param {"localStorage" | "sessionStorage"} kind */
function storage(kind) {
  return {
    /** @param {string} key */
    get(key) {
      try {
        return JSON.parse(window[kind].getItem(`fourten:${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value
     */
    set(key, value) {
      try {
        window[kind].setItem(`fourten:${key}`, JSON.stringify(value));
      } catch {
        // Only the convenience is lost: progress is on the server.
      }
    },
    /** @param {string} [key] all of ours, if none is given */
    remove(key) {
      try {
        const all = Object.keys(window[kind]).filter((each) => each.startsWith("fourten:"));
        for (const each of key ? [`fourten:${key}`] : all) window[kind].removeItem(each);
      } catch {
        // Then nothing was kept.
      }
    },
  };
}

export const thisTab = storage("sessionStorage");
export const thisDevice = storage("localStorage");
