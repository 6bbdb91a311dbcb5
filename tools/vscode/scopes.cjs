// For the tests: reads a JSON list of texts, and writes each one's tokens by the TextMate grammar, as [text, scope].

const { readFileSync } = require("node:fs");
const oniguruma = require("vscode-oniguruma");
const { INITIAL, Registry } = require("vscode-textmate");

async function main() {
  await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new Registry({ onigLib: oniguruma, loadGrammar: async () => require("./c9n.tmLanguage.json") });
  const grammar = await registry.loadGrammar("source.c9n");
  function tokensOf(text) {
    let state = INITIAL;
    return text.split("\n").flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens.map(({ startIndex, endIndex, scopes }) => [line.slice(startIndex, endIndex), scopes.at(-1)]);
    });
  }
  console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(tokensOf)));
}

main();
