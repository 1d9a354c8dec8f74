// Names match whole, in any case: a protein's own, its gene's, or an alias. RPL* matches a beginning.
const keyOf = (name) => name.normalize("NFC").toUpperCase().replace(/^(Y[A-P][LR]\d{3}[WC])-(?=[A-Z]$)/, "$1");
let proteinsByKey;

function nameIndex() {
  const index = new Map();
  const tiers = [(protein) => [data.names[protein], data.genes[protein]], (protein) => data.aliases[protein] ?? []];
  for (const namesOf of tiers) {
    const taken = new Set(index.keys()); // an alias never hides the protein that bears the name
    for (const protein of data.names.keys()) {
      for (const key of distinct(namesOf(protein).filter(Boolean).map(keyOf))) {
        if (!taken.has(key)) index.set(key, [...(index.get(key) ?? []), protein]);
      }
    }
  }
  return index;
}

const startingWith = (text) => distinct([...proteinsByKey].flatMap(([key, found]) => (key.startsWith(text) ? found : [])));

function lookUp(query) {
  if (!query.trim()) return { words: [], proteins: [], unknown: [] };
  proteinsByKey ??= nameIndex();
  const isName = (text) => proteinsByKey.has(keyOf(text));
  // A name may hold a space or a comma, so text is cut only as far as need be.
  const cut = (text, [sign, ...finer]) => (isName(text) || !sign ? [text] : text.split(sign).flatMap((part) => cut(part.trim(), finer)));
  const words = distinct(cut(query.trim(), [";", /,\s/, /\s+/, ","]).filter(Boolean));
  const found = (word) => proteinsByKey.get(keyOf(word)) ?? (/.\*$/.test(word) ? startingWith(keyOf(word.slice(0, -1))) : []);
  return { words, proteins: distinct(words.flatMap(found)), unknown: words.filter((word) => !found(word).length) };
}

function unknownNames(unknown) {
  const similar = unknown.length === 1 ? startingWith(keyOf(unknown[0])) : [];
  return unknown.length > 0 && element("p", { className: "unknown" },
    `No purification holds a protein named ${unknown.join(", ")}.`,
    similar.length > 0 && [" Names that start so: ", firstFew(similar, 12, proteinLink), "."]);
}
