"""Taking in what people say and click in a chat service."""
