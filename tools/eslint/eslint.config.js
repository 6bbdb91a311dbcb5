import js from "@eslint/js";
import globals from "globals";

// These are older than the check.
const UNCHECKED = "code9cli/view/web/{board,elements,input,moves,panels,print,tree,viewer}.js";

export default [
  { ignores: [UNCHECKED, ".venv*/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { files: ["tools/vscode/*.cjs"], languageOptions: { globals: globals.node } },
];
