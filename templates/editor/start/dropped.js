// Takes the files or the folder that the user drops, and makes a game of them.

import { html } from "../../preview/elements.js";
import { dialog } from "../dialogs.js";
import { upload } from "../server.js";

/** @typedef {{name: string, file: File}} Dropped Its name is its path inside what was dropped. */

const MOST_FILES = 5000;
const PICTURE = /\.(png|jpe?g|svg|webp|gif|bmp|tiff?)$/i;
const HAS_CARDS = /\.(csv|tsv|xlsx|xlsm|xls|ods|json|jsonl|ndjson|pdf)$|^scenario\.ya?ml$/i;

/** A folder that is dropped alone stands for what is in it. @param {DataTransfer} transfer */
export async function droppedFiles(transfer) {
  // Both must be read at once: the browser forgets them when the event is over.
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const plain = [...transfer.files].map((file) => ({ name: file.name, file }));
  if (!entries.some((entry) => entry.isDirectory)) return { folder: "", files: plain };
  const folder = entries.length === 1 ? entries[0].name : "";
  /** @type {Dropped[]} */
  const files = [];
  for (const entry of entries) {
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory) {
      entries.push(...(await entriesIn(/** @type {FileSystemDirectoryEntry} */ (entry))));
      continue;
    }
    /** @type {File} */
    const file = await new Promise((done, fail) =>
      /** @type {FileSystemFileEntry} */ (entry).file(done, fail),
    );
    files.push({ name: entry.fullPath.slice(folder ? folder.length + 2 : 1), file });
    if (files.length > MOST_FILES)
      throw new RangeError(`That is over ${MOST_FILES} files. Drop fewer.`);
  }
  return { folder, files };
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesIn(folder) {
  const [reader, entries] = [folder.createReader(), /** @type {FileSystemEntry[]} */ ([])];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!some.length) return entries;
    entries.push(...some);
  }
}

/** Makes the game, and opens it. Null, if the user thinks again. @param {Dropped[]} files */
export async function gameFrom(files, folder = "") {
  const main = files.find(({ name }) => HAS_CARDS.test(name));
  const arePictures = !main && files.some(({ name }) => PICTURE.test(name));
  const pictures = arePictures ? await askAboutPictures() : "art";
  if (!pictures) return null;
  const stem = (folder || main?.file.name.replace(/\.\w+$/, "") || "My cards").replace(
    /[-_]+/g,
    " ",
  );
  const title = stem.charAt(0).toUpperCase() + stem.slice(1);
  const header = JSON.stringify(files.map(({ name, file }) => [name, file.size]));
  return upload("start/dropped", new Blob([header, "\n", ...files.map(({ file }) => file)]), {
    title,
    pictures,
  });
}

/** @returns {Promise<string | null>} */
function askAboutPictures() {
  return dialog("What are these pictures?", (close) =>
    [
      ["finished", "Finished cards", "Print them as they are, with their backs lined up."],
      ["art", "Art for new cards", "Make a card of each, to give a title and text."],
    ].map(([answer, heading, text]) =>
      html(
        "button",
        { type: "button", class: "start-tile plain", onclick: () => close(answer) },
        html("b", {}, heading),
        html("span", {}, text),
      ),
    ),
  );
}
