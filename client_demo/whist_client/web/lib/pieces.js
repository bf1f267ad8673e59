// The downloads for offline play, in the browser's cache. The page and both workers use this.

/**
 * @typedef {{ url: string, size: number, integrity: string }} Piece
 * @typedef {{ levels: Level[], files: Record<string, Piece[]> }} Part
 * @typedef {{ version: string, digest: string, page: string[], parts: Record<string, Part> }} Listing
 */

const PIECE_MS = 60_000;
const RETRY_MS = [500, 2000];

/** @param {Part} part */
export const piecesOf = (part) => Object.values(part.files).flat();

/** @param {Piece[]} pieces */
export const sizeOf = (pieces) => pieces.reduce((sum, { size }) => sum + size, 0);

export class PieceCache {
  /** @param {string} root the home page's address */
  constructor(root) {
    this.root = root;
    this.name = `whist pieces ${root}`;
  }

  /**
   * Fetches what is missing. A piece is stored only if it has the right hash.
   * @param {string} name
   * @param {Part} part
   * @param {(bytes: number) => void} [progress] how much of the part is here
   * @param {AbortSignal} [signal]
   */
  async download(name, part, progress, signal) {
    const cache = await caches.open(this.name);
    const here = new Set((await cache.keys()).map(({ url }) => url));
    const missing = piecesOf(part).filter(({ url }) => !here.has(this.root + url));
    let done = sizeOf(piecesOf(part)) - sizeOf(missing);
    for (const piece of missing) {
      signal?.throwIfAborted();
      progress?.(done);
      await this.#add(cache, piece);
      done += piece.size;
    }
    signal?.throwIfAborted();
    await cache.put(this.#mark(name), new Response());
  }

  /** Whether a version of this part was downloaded to its end. @param {string} name */
  async has(name) {
    return Boolean(await caches.match(this.#mark(name), { cacheName: this.name }));
  }

  /** @param {Piece[]} pieces of one file */
  async read(pieces) {
    const cache = await caches.open(this.name);
    const blobs = pieces.map(async ({ url }) => {
      const found = await cache.match(this.root + url, { ignoreVary: true });
      if (!found) throw new Error(`${url} is not kept`);
      return found.arrayBuffer();
    });
    const packed = new Blob(await Promise.all(blobs)).stream();
    // eslint-disable-next-line compat/compat -- where it is missing, the game can't be kept
    return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }

  /** What was made from the pieces on this device. It lasts until the next version. @param {string} name */
  async made(name) {
    return caches.match(`${this.root}pieces/${name}`, { cacheName: this.name });
  }

  /** @param {string} name @param {BodyInit} content */
  async keepMade(name, content) {
    if (!(await this.has("game"))) return; // it was removed meanwhile
    await (await caches.open(this.name)).put(`${this.root}pieces/${name}`, new Response(content));
  }

  /** Deletes whatever an earlier version left. @param {Listing} listing */
  async prune({ parts }) {
    const wanted = Object.entries(parts).flatMap(([name, part]) => [
      this.#mark(name),
      ...piecesOf(part).map(({ url }) => this.root + url),
    ]);
    const cache = await caches.open(this.name);
    for (const { url } of await cache.keys()) if (!wanted.includes(url)) await cache.delete(url);
  }

  remove() {
    return caches.delete(this.name);
  }

  /** @param {string} name */
  #mark(name) {
    return `${this.root}pieces/${name}.kept`;
  }

  /** @param {Cache} cache @param {Piece} piece @param {number} failures @returns {Promise<void>} */
  async #add(cache, piece, failures = 0) {
    const signal = AbortSignal.timeout(PIECE_MS);
    try {
      const { url, integrity } = piece;
      const response = await fetch(this.root + url, { integrity, cache: "no-store", signal });
      await cache.put(this.root + url, response);
    } catch (error) {
      if (failures >= RETRY_MS.length) throw error;
      await new Promise((resume) => setTimeout(resume, RETRY_MS[failures]));
      await this.#add(cache, piece, failures + 1);
    }
  }
}
