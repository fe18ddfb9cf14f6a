import js from "@eslint/js";
import globals from "globals";

// ESLint runs from the top of the checkout, so that it reaches the samples too.
export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["runtime/report/src/main/**/*.js"],
    languageOptions: { globals: { ...globals.browser, d3: "readonly" } },
    // Names from a user's script reach the page, and must never be read as markup.
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["samples/**/*.js"], languageOptions: { globals: { mom: "readonly", console: "readonly" } } },
  { files: ["runtime/report/src/test/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["runtime/cli/editors/**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
