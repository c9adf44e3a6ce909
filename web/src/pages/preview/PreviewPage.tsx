/**
 * Where a posted link to a preview leads. Once the preview runs, this makes the reader's own link,
 * and goes there. It never starts one unasked.
 */
import { useMutation, useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { useEffect } from "react";
import { createPreviewLink } from "@/entities/previews/actions";
import type { Subject } from "@/entities/previews/links";
import { previewQuery } from "@/entities/previews/queries";
import { linkToTask } from "@/entities/tasks/links";
import { PreviewCard } from "@/features/preview-work/PreviewCard";
import { useErrorText } from "@/i18n/errors";
import { ButtonLink } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Page } from "@/ui/Page";
import { useText } from "./strings";

export function PreviewPage() {
  const t = useText();
  const { kind, id } = useParams({ from: "/workspace/preview/$kind/$id" });
  const subject: Subject = { kind: kind === "project" ? kind : "task", id };
  const back = subject.kind === "task" && (
    <ButtonLink {...linkToTask(id)} variant="quiet">
      {t("toTask")}
    </ButtonLink>
  );
  return (
    <Page title={t(subject.kind)} actions={back}>
      <Opening subject={subject} />
    </Page>
  );
}

function Opening({ subject }: { subject: Subject }) {
  const describeError = useErrorText();
  const preview = useSuspenseQuery(previewQuery(subject)).data;
  const { mutate: enter, error } = useMutation({
    mutationFn: () => createPreviewLink(subject),
    onSuccess: ({ url }) => location.replace(url),
  });
  const running = preview.state === "running";
  useEffect(() => {
    if (running) enter();
  }, [running, enter]);
  return (
    <div className="flex flex-col gap-4">
      {running && error && <Note tone="bad" text={describeError(error)} />}
      <PreviewCard subject={subject} preview={preview} />
    </div>
  );
}
