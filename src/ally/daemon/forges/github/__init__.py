"""GitHub and GitHub Enterprise. Polling uses GraphQL, and the rest mostly REST."""
