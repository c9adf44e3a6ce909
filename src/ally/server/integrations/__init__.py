"""The ways in and out other than the HTTP API: agent tools, chat commands, push and bridges."""
