// Asking the page's engine directly, in either form of the page.

/** The last answer of a search that is limited to `nodes` nodes. */
export function search(page, sheet, nodes) {
  return page.evaluate(
    async (question) => {
      const { ask } = await import(location.protocol === "file:" ? "crownhead/transport.js" : "/transport.js");
      return ask("lines", question);
    },
    { sheet, lines: 1, nodes },
  );
}

/** English positions from the opening to the ending. */
export const POSITIONS = [
  "B:W21-32:B1-12",
  "B:W17,19,21,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,15",
  "W:W18,19,21,23,24,26,29,30,32:B1,2,3,6,9,10,11,12,16",
  "B:W13,19,20,22,23,K3:B5,6,11,12,14,K30",
].map((fen) => ({ game: "english", fen }));
