/** Sending a file to the server, for a message or an artifact to carry. */
import { api, ok } from "@/api";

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
