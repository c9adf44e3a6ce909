"""The bridge's adapter for Slack, by Socket Mode. Its SDK is loaded only once it is used."""
