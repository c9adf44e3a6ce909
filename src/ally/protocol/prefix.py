"""Where the API's routes begin."""

API_PREFIX = "/api/v1"
