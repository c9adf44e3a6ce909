/** The rules for imports within src/. `npm run layers` checks them. */

/** From the bottom up. */
const LAYERS = ["api", "i18n", "sync", "ui", "entities", "features", "pages"];
/** The layers that hold one folder for each noun, each thing that a person does, or each page. */
const SLICED = "^src/(entities|features|pages)";

const importsOnlyDownward = LAYERS.map((layer, index) => ({
  name: `${layer}-imports-only-downward`,
  comment: "Move what is needed to a lower layer, or let a page pass it in as a prop.",
  from: { path: `^src/${layer}/` },
  to: { path: "^src/", pathNot: `^src/(${LAYERS.slice(0, index + 1).join("|")})/` },
}));

const rules = [
  ...importsOnlyDownward,
  {
    name: "no-cycle-between-files",
    comment: "Move what both files need into a third. An import of a type counts too.",
    from: {},
    to: { circular: true },
  },
  {
    name: "no-cycle-between-folders",
    comment: "Move what both folders need further down, or compose the two in a page.",
    scope: "folder",
    from: { path: `${SLICED}/[^/]+$` },
    to: { circular: true },
  },
  {
    name: "no-file-out-of-place",
    comment:
      "Put the file in a layer, and in entities, features or pages exactly one folder deep. " +
      "A deeper folder could hide a cycle between folders.",
    from: {},
    to: {
      path: "^src/",
      pathNot: ["^src/pages/router\\.tsx$", "^src/(api|i18n|sync|ui)/", `${SLICED}/[^/]+/[^/]+$`],
    },
  },
  {
    name: "no-unresolved-import",
    comment: "The other rules cannot follow an import that leads to no file.",
    from: {},
    to: { couldNotResolve: true },
  },
];

export default {
  forbidden: rules.map((rule) => ({ severity: "error", ...rule })),
  options: {
    // A test may import from any layer.
    exclude: ["\\.test\\.tsx?$"],
    doNotFollow: ["node_modules"],
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "types", "default"],
    },
  },
};
