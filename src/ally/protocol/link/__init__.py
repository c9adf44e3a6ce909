"""The daemon link: one WebSocket at `/link`, opened with a machine's token.

    daemon                      server
    Hello                  ->
                           <-   Welcome, or Refusal and the socket closes
    RunUpdate ...          ->   (the outbox, oldest first)
                           <-   Ack for each
    Ready                  ->
                           <-   Start, Stop, Resolve, Steer, Warm, Errand, as they come due
    RunUpdate, Heartbeat   ->

The server handles frames in order. It counts an attempt against the machine's capacity, and
opens no other for that agent and conversation, until the daemon has sent the attempt's
end. So the daemon sends an end only when the attempt's commands are gone. Its idle engine may
still be exiting, which the daemon's next work in that workdir waits for. `Stop`, `Resolve` and
`Steer` may be repeated on a new socket, and may name an attempt that is already over. An `Errand`
is sent once, and its answer is lost with its socket. A `Warm` has no answer, and may be lost.
"""

from typing import Annotated

from pydantic import Field

from ally.protocol.base import API_PREFIX

PROTOCOL_VERSION = 7
MAX_FRAME_BYTES = 32 * 2**20

LINK_PATH = f"{API_PREFIX}/link"
# The paths that a run's token opens.
TOOLS_PATH = f"{API_PREFIX}/attempt/mcp"
ATTEMPT_FILES_PATH = f"{API_PREFIX}/attempt/files"
# POST `FileIds` here for those of the files that the run may read.
READABLE_FILES_PATH = f"{ATTEMPT_FILES_PATH}/readable"
# With a machine's token: PUT `{branch_id}?head=` stores a git bundle, and GET fetches it.
BUNDLES_PATH = f"{API_PREFIX}/link/bundles"
# With a machine's token: `{pipe_id}` is a WebSocket whose binary messages are a stream's bytes.
PIPES_PATH = f"{API_PREFIX}/link/pipes"
PIPE_CHUNK_BYTES = 2**16
CAPABILITY_ALGORITHM = "EdDSA"
MAX_RESULT_BYTES = 2**20
# A tool call that is sent again with the same key gets its first result, and acts once.
CALL_KEY_HEADER = "Idempotency-Key"

Key = Annotated[str, Field(min_length=1, max_length=128)]
