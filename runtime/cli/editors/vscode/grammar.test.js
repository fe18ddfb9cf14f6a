// Runs the grammar in the engine that VS Code uses.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

/** @returns {Promise<textmate.IGrammar>} */
async function load() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => require("./mom.tmLanguage.json"),
  });
  const grammar = await registry.loadGrammar("source.mom");
  assert.ok(grammar);
  return grammar;
}

const loaded = load();

test("gives each word its scope", async () => {
  const grammar = await loaded;
  const design = "design gmm on p { vary a from 0 to 1 }; to";
  /** @type {[line: string, word: string, scope: string][]} */
  const cases = [
    ["## doc", "doc", "comment.line.documentation"],
    ['"a # b" # c', "b", "string"],
    ['"a # b" # c', "c", "comment.line.number-sign"],
    ['"{sqrt(2):.3f}"', "sqrt", "entity.name.function.call"],
    ['"{x:.3f}"', ".3f", "constant.other.format"],
    ['"\\{x}"', "x", "string"],
    ["x = 10_000.5e-3", "-3", "constant.numeric"],
    ["h2 = α2", "2", "source"],
    ["method βeta(a) {", "βeta", "entity.name.function"],
    ["noise white = f(noise: w)", "noise white", "storage.type"],
    ["noise white = f(noise: w)", "noise:", "variable.parameter"],
    ["x[n:]", "n", "source"],
    ["a.if", "if", "variable.other.property"],
    [design, "from", "keyword.control"],
    [design, "to", "source"],
  ];
  for (const [line, word, scope] of cases) {
    const at = line.lastIndexOf(word);
    const token = grammar.tokenizeLine(line, null).tokens.find((each) => at < each.endIndex);
    assert.ok(token?.scopes.at(-1)?.startsWith(scope), `${word} in ${line}: ${token?.scopes}`);
  }
});

test("ends each sample with nothing left open", async () => {
  const grammar = await loaded;
  const folder = path.join(__dirname, "../../../../samples");
  const samples = fs.readdirSync(folder).filter((name) => name.endsWith(".mom"));
  assert.ok(samples.length > 0);
  for (const name of samples) {
    let state = textmate.INITIAL;
    for (const line of fs.readFileSync(path.join(folder, name), "utf8").split("\n")) {
      state = grammar.tokenizeLine(line, state).ruleStack;
    }
    assert.equal(state.depth, 1, name);
  }
});
