/** The preview of a task or of a project's folder. With no preview command, it shows nothing. */
import { useQuery } from "@tanstack/react-query";
import type { Subject } from "@/entities/previews/links";
import { isLive, previewQuery } from "@/entities/previews/queries";
import { PreviewCard } from "./PreviewCard";

export function Preview(subject: Subject) {
  const preview = useQuery(previewQuery(subject)).data;
  if (!preview || !(preview.configured || isLive(preview))) return null;
  return <PreviewCard subject={subject} preview={preview} />;
}
