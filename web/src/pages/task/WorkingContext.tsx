/** Lists where a task came from, who works on it, and its workdirs and references. */
import { Link } from "@tanstack/react-router";
import { Children, type ReactNode } from "react";
import type { TaskDetail } from "@/api";
import { linkToConversation } from "@/entities/conversations/links";
import { useConversationLabel } from "@/entities/conversations/names";
import { MemberName } from "@/entities/members/MemberName";
import { useHandles } from "@/entities/members/queries";
import { linkToMessage } from "@/entities/messages/links";
import { MessageSnippet } from "@/entities/messages/MessageSnippet";
import { useLiveRuns } from "@/entities/runs/queries";
import { RunPhase } from "@/entities/runs/RunStatus";
import { TargetNote } from "@/entities/targets/TargetNote";
import { linkToTask } from "@/entities/tasks/links";
import { useProviderText } from "@/entities/tasks/strings";
import { useText } from "./strings";

export function WorkingContext({ task }: { task: TaskDetail }) {
  const t = useText();
  const providerText = useProviderText();
  const labelOf = useConversationLabel();
  const handles = useHandles();
  const { home_id, source_id, source_message_id } = task;
  const source = { home_id, conversation_id: source_id };
  const within = [task, ...task.descendants];
  const runs = useLiveRuns().filter(({ task_id }) => within.some(({ id }) => id === task_id));
  const named = (ids: (string | null)[]) =>
    ids.flatMap((id) => (id ? <MemberName key={id} id={id} /> : []));
  return (
    <dl className="flex flex-col gap-3 border-t pt-4 text-sm wrap-anywhere">
      <Fact name={t("source")}>
        <Link {...linkToConversation(source)} className="reach link pointer-coarse:py-3">
          {labelOf(source)}
        </Link>
        {source_message_id && (
          <Link
            to="/m/$messageId"
            params={{ messageId: source_message_id }}
            className="py-0.5 link pointer-coarse:py-3"
          >
            {t("sourceMessage")}
          </Link>
        )}
      </Fact>
      <Fact name={t("planner")}>{named([task.planner_id])}</Fact>
      <Fact name={t("workers")}>{named(task.worker_ids)}</Fact>
      <Fact name={t("reviewer")}>{named([task.reviewer_id])}</Fact>
      <Fact name={t("activeAgents")}>
        {runs.map((run) => (
          <Link
            key={run.id}
            {...linkToTask(run.task_id ?? task.id)}
            className="flex max-w-full items-center gap-2 py-0.5 pointer-coarse:py-3"
          >
            <MemberName id={run.agent_id} />
            <span className="text-xs text-faint">
              #{within.find(({ id }) => id === run.task_id)?.number}
            </span>
            <RunPhase run={run} />
          </Link>
        ))}
      </Fact>
      <Fact name={t("targetedBy")}>
        {task.targets.map((target) => (
          <p key={`${target.conversation_id} ${target.agent_id}`}>
            {target.agent_id ? handles([target.agent_id]) : t("threadFocus")} ·{" "}
            <Link {...linkToConversation({ ...target, home_id })} className="link">
              {labelOf({ ...target, home_id })}
            </Link>
            <TargetNote target={target} className="block" />
          </p>
        ))}
      </Fact>
      <Fact name={t("workdirs")}>
        {task.workdirs.map(({ agent_id, project_name, machine_name, provider, session_id }) => (
          <p key={session_id}>
            {project_name}
            <span className="text-faint">
              {" "}
              · {useProviderText.has(provider) ? providerText(provider) : provider} · {machine_name}{" "}
              · {handles([agent_id])}
            </span>
          </p>
        ))}
      </Fact>
      <Fact name={t("referenced")}>
        {task.referenced.map((message) => (
          <Link
            key={message.id}
            {...linkToMessage(message)}
            className="w-full hover:bg-hover pointer-coarse:py-0.5"
          >
            <MessageSnippet message={message} />
          </Link>
        ))}
      </Fact>
      <Fact name={t("urls")}>
        {task.urls.map((url) => (
          <a
            key={url}
            href={url}
            target="_blank"
            rel="noreferrer"
            className="max-w-full truncate py-0.5 link pointer-coarse:py-3"
          >
            {url}
          </a>
        ))}
      </Fact>
      <Fact name={t("watchers")}>
        {task.watcher_ids.length > 0 && handles(task.watcher_ids, 8)}
      </Fact>
    </dl>
  );
}

/** One named row of the list. It is left out when it has no content. */
function Fact({ name, children }: { name: string; children: ReactNode }) {
  if (Children.toArray(children).length === 0) return null;
  return (
    <div>
      <dt className="text-xs text-faint">{name}</dt>
      <dd className="mt-1 flex flex-col items-start gap-1">{children}</dd>
    </div>
  );
}
