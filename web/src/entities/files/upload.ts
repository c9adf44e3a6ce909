/** Uploads a file for a message or an artifact. */
import { api, ok } from "@/api";
import { useWorkspace } from "@/entities/workspace/queries";
import { formatSize } from "@/i18n/formats";
import { useText } from "./strings";

/** Returns a function that gives an error text if a file is over the workspace's size limit. */
export function useSizeCheck(): (file: File) => string | undefined {
  const t = useText();
  const largest = useWorkspace().limits.file_bytes;
  return ({ name, size }) =>
    size > largest ? t("fileTooLarge", { name, limit: formatSize(largest) }) : undefined;
}

export function uploadFile(file: File) {
  return ok(
    api.POST("/files", {
      params: { query: { name: file.name } },
      headers: { "Content-Type": "application/octet-stream" },
      body: file as never,
      bodySerializer: (body) => body,
    }),
  );
}
