/** Sending a file to the server, for a message or an artifact to carry. */
import { api, ok } from "@/api";
import { useWorkspace } from "@/entities/workspace/queries";
import { formatSize } from "@/i18n/formats";
import { useText } from "./strings";

/** Returns the function that says why a file is not worth sending, if it is too large. */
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
