/**
 * A copy of a worker's memory once it has imported keypeg, from which later workers start sooner.
 * It depends on the browser's features, so each browser makes its own, and keeps it for next time.
 */

const version = new URL(import.meta.url).pathname.split("/").at(-2);
// The service worker removes this cache with the rest of its version.
const cacheName = `keypeg ${new URL(".", location.href)} ${version}`;
const key = `snapshot?${encodeURIComponent(navigator.userAgent)}`;

/** Storage may be blocked or full. That costs only time. @template T @param {(cache: Cache) => Promise<T>} use */
async function stored(use) {
  try {
    return await use(await caches.open(cacheName));
  } catch {
    return undefined;
  }
}

/** @type {Promise<Blob | undefined>} */
export let snapshot = stored(async (cache) => (await cache.match(key))?.blob());

/** @param {Blob} made */
export function keepSnapshot(made) {
  snapshot = Promise.resolve(made);
  stored(async (cache) => {
    // Those of an older browser make room. This browser's own stays until it is replaced, so that
    // closing the tab meanwhile loses nothing.
    const own = new Request(key).url;
    for (const each of await cache.keys(key, { ignoreSearch: true }))
      if (each.url !== own) await cache.delete(each);
    await cache.put(key, new Response(made));
  });
}

export function forgetSnapshot() {
  snapshot = Promise.resolve(undefined);
}
