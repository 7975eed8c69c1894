import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/", "out/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 100],
      "prefer-const": "error",
      "no-restricted-properties": ["error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) =>
          ({ property, message: "A game's text must stay text: use make() from dom.js." }))],
    },
  },
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/**", "bench/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
