/** The page that shows a branch's diff, and collects line comments for a review. */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import clsx from "clsx";
import { ArrowLeft, FileDiff, GitBranch } from "lucide-react";
import { useId, useState } from "react";
import type { Branch, Commit, Task } from "@/api";
import { branchesQuery, diffQuery } from "@/entities/branches/queries";
import { whyReadOnly } from "@/entities/conversations/permissions";
import { useConversations } from "@/entities/conversations/queries";
import { useMe } from "@/entities/members/queries";
import { isClosed } from "@/entities/tasks/board";
import { linkToTask } from "@/entities/tasks/links";
import { MissingTask } from "@/entities/tasks/MissingTask";
import { taskQuery } from "@/entities/tasks/queries";
import { BranchCard } from "@/features/merge-branch/BranchCard";
import { ViewChanges } from "@/features/merge-branch/TaskBranches";
import { CommentBox } from "@/features/review-diff/CommentBox";
import { useComments, type Comments } from "@/features/review-diff/comments";
import { initiallyExpanded } from "@/features/review-diff/expanded";
import { FileChanges } from "@/features/review-diff/FileChanges";
import { ReviewDialog } from "@/features/review-diff/ReviewDialog";
import { Boundary } from "@/ui/Boundary";
import { Button, ButtonLink } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { PageHeader } from "@/ui/Page";
import { Scroller } from "@/ui/Scroller";
import { Empty, Loading } from "@/ui/states";
import { useText } from "./strings";

export function DiffPage() {
  const t = useText();
  const { taskId, branchId } = useParams({ from: "/workspace/t/$taskId/diff/$branchId" });
  const { data: task, error, refetch } = useQuery(taskQuery(taskId, useMe().id));
  const home = useConversations().find(({ id }) => id === task?.home_id);
  const comments = useComments(branchId);
  const [reviewing, setReviewing] = useState(false);
  const reasonId = useId();
  if (!task) return error ? <MissingTask error={error} retry={refetch} /> : <Loading />;
  const writable = home !== undefined && !whyReadOnly(home);
  const reviewable = writable && !isClosed(task);
  const count = comments.ready.length;
  const nothingToSend = count === 0 && task.status !== "in_review";
  return (
    <div className="flex min-w-0 grow flex-col">
      <PageHeader
        title={`#${task.number} ${task.title}`}
        leading={
          <ButtonLink
            {...linkToTask(taskId)}
            activeOptions={{ exact: true }}
            variant="quiet"
            icon={ArrowLeft}
            aria-label={t("back")}
            className="md:-ms-2"
          />
        }
      >
        {reviewable && (
          <Button
            variant="primary"
            className="ms-auto"
            disabled={nothingToSend}
            aria-describedby={nothingToSend ? reasonId : undefined}
            onClick={() => setReviewing(true)}
          >
            {count ? t("reviewWith", { count }) : t("review")}
          </Button>
        )}
      </PageHeader>
      <Scroller name={branchId} className="relative grow overflow-y-auto">
        <div className="mx-auto flex max-w-5xl flex-col gap-3 p-2 md:p-5">
          {reviewable && task.status !== "in_review" && (
            // It keeps its room, so that the lines hold still under a first comment.
            <p
              id={reasonId}
              className={clsx(
                "px-1 text-end text-xs text-faint md:-mt-2",
                !nothingToSend && "invisible",
              )}
            >
              {t("nothingToSend")}
            </p>
          )}
          <Boundary>
            <Changes
              {...{ task, branchId, writable }}
              comments={reviewable ? comments : undefined}
            />
          </Boundary>
        </div>
      </Scroller>
      {reviewing && (
        <ReviewDialog {...{ task, branchId, comments }} onClose={() => setReviewing(false)} />
      )}
    </div>
  );
}

function Changes(props: { task: Task; branchId: string; writable: boolean; comments?: Comments }) {
  const t = useText();
  const all = useSuspenseQuery(branchesQuery(props.task.id)).data;
  const branch = all.find(({ id }) => id === props.branchId);
  const newer = all.find(({ id, head }) => id === branch?.superseded_by && head !== branch.head);
  if (!branch) return <Empty icon={GitBranch} title={t("missing")} text={t("missingHint")} />;
  return (
    <>
      <BranchCard task={props.task} branch={branch} writable={props.writable && !newer}>
        {newer && <ViewChanges branch={newer} />}
      </BranchCard>
      {newer && <Note tone="warn" text={t("superseded", newer)} />}
      <Files branch={branch} comments={props.comments} />
    </>
  );
}

function Files({ branch, comments }: { branch: Branch; comments?: Comments }) {
  const t = useText();
  const { files, more_files, commits } = useSuspenseQuery(diffQuery(branch.id)).data;
  const expanded = initiallyExpanded(files);
  const orphaned = comments?.all.filter(({ file }) => !files.some(({ path }) => path === file));
  return (
    <>
      {files.length === 0 && (
        <Empty icon={FileDiff} title={t("noChanges")} text={t("noChangesHint")} />
      )}
      {commits.length > 0 && <Commits commits={commits} />}
      {files.length > 0 && comments && (
        <p className="px-1 text-xs text-faint">{t("commentHint")}</p>
      )}
      {files.map((file) => (
        <FileChanges
          key={file.path}
          file={file}
          comments={comments}
          startsOpen={expanded.has(file.path)}
        />
      ))}
      {more_files > 0 && <Note tone="neutral" text={t("moreFiles", { count: more_files })} />}
      {comments &&
        orphaned?.map((comment) => (
          <div key={comment.id} className="overflow-clip rounded-lg border">
            <p className="px-3 py-2 text-xs wrap-anywhere text-faint">{t("orphaned", comment)}</p>
            <CommentBox comment={comment} comments={comments} />
          </div>
        ))}
    </>
  );
}

function Commits({ commits }: { commits: Commit[] }) {
  const t = useText();
  return (
    <ul aria-label={t("commits")} className="divide-y rounded-xl border text-sm">
      {commits.map(({ id, message }) => {
        const [subject, ...body] = message.trim().split("\n");
        return (
          <li key={id} className="flex gap-3 px-3.5 py-2">
            <span className="font-mono text-xs/5 text-faint">{id.slice(0, 7)}</span>
            <div className="min-w-0 wrap-anywhere">
              <p className="font-medium">{subject}</p>
              <p className="text-xs whitespace-pre-line text-faint">{body.join("\n").trim()}</p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
