// Run from the project's root, since ESLint looks only below the folder that it is started in.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text from a file must stay text: build elements with `h`.",
        })),
      ],
    },
  },
  { files: ["spec/browser/**"], languageOptions: { globals: globals.node } },
];
