/** Renders a person's or an agent's Markdown. Nothing in it can run a script or load a resource. */
import type { Element } from "hast";
import { Image } from "lucide-react";
import { memo, useState, type ComponentProps } from "react";
import { ErrorBoundary } from "react-error-boundary";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkCjkFriendly from "remark-cjk-friendly";
import remarkGfm from "remark-gfm";
import { Button } from "@/ui/Button";
import { Code } from "@/ui/Code";
import { remarkFootnotesInPlace } from "./footnotes";
import { remarkMentions } from "./mentions";
import { useText } from "./strings";
import { TaskReference } from "./TaskReference";
import { remarkTaskReferences } from "./taskReferences";
import { TextLink } from "./TextLink";
import { remarkUnsafeAsText } from "./unsafeAsText";

interface Props {
  text: string;
  /** The handles of the members whom the server found mentioned. */
  handles?: string[];
}

// Parsing can take quadratic time, so one crafted message must not be able to stall every reader.
const COLLAPSED_LENGTH = 8_000;

const COMPONENTS: Components = {
  a: TextLink,
  data: ({ value }) => <TaskReference name={String(value)} />,
  img: ImageLink,
  mark: ({ children }) => (
    <mark className="rounded-sm bg-accent-wash px-0.5 font-medium text-accent">{children}</mark>
  ),
  pre: ({ node }) => <CodeBlock code={node?.children[0] as Element} />,
  table: ({ children }) => (
    <div tabIndex={0} className="overflow-x-auto">
      <table>{children}</table>
    </div>
  ),
  input: ({ checked }) => <span>{checked ? "☑" : "☐"}</span>,
};

export const Markdown = memo(
  function Markdown({ text, handles = [] }: Props) {
    const t = useText();
    const [expanded, setExpanded] = useState(false);
    const shown = expanded ? text : text.slice(0, COLLAPSED_LENGTH);
    return (
      <div className="prose">
        {/* Nesting that is deep enough overflows the parser's stack. */}
        <ErrorBoundary
          resetKeys={[shown]}
          fallback={<p className="whitespace-pre-wrap">{shown}</p>}
        >
          <ReactMarkdown
            components={COMPONENTS}
            remarkPlugins={[
              remarkGfm,
              remarkCjkFriendly,
              remarkFootnotesInPlace,
              remarkUnsafeAsText,
              remarkTaskReferences,
              [remarkMentions, handles],
              remarkBreaks,
            ]}
          >
            {shown}
          </ReactMarkdown>
        </ErrorBoundary>
        {shown !== text && (
          <Button aria-expanded={false} className="my-1.5" onClick={() => setExpanded(true)}>
            {t("showAll")}
          </Button>
        )}
      </div>
    );
  },
  (old, next) => old.text === next.text && String(old.handles) === String(next.handles),
);

function CodeBlock({ code }: { code: Element }) {
  const source = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
  const language = /language-([^\s,]+)/.exec(String(code.properties.className))?.[1];
  return <Code code={source.replace(/\n$/, "")} language={language} />;
}

/** Shows an image as a link, since loading it would tell its host who is reading. */
function ImageLink({ src = "", alt }: ComponentProps<"img">) {
  const t = useText();
  const where = t("image", { host: /\/\/([^/?#]*)/.exec(src)?.[1] ?? src });
  return (
    <a href={src} target="_blank" rel="noreferrer">
      <Image className="me-1 inline align-text-bottom" />
      {alt ? `${alt} (${where})` : where}
    </a>
  );
}
