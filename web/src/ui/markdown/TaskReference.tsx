/** The name of a task, such as `#general/7`, as a link to it. */
import { Link, linkOptions } from "@tanstack/react-router";
import { TASK_REFERENCE } from "./taskReferences";

const AROUND_REFERENCES = new RegExp(`(${TASK_REFERENCE.source})`, "u");

export function TaskReference({ name }: { name: string }) {
  const [board = "", number = ""] = name.slice(1).split("/");
  return (
    <Link {...linkToNumber(board, number)} className="link">
      {name}
    </Link>
  );
}

/** Shows plain text, not Markdown, with the task references in it as links. */
export function WithTaskReferences({ text }: { text: string }) {
  return text
    .split(AROUND_REFERENCES)
    .map((part, index) => (index % 2 ? <TaskReference key={index} name={part} /> : part));
}

export function linkToNumber(board: string, number: number | string) {
  return linkOptions({ to: "/task/$board/$number", params: { board, number: String(number) } });
}
