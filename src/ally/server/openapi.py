"""Prints the OpenAPI document, for docs/openapi.json and the web app's types."""

import json

from ally.server.app import describe_api

if __name__ == "__main__":
    print(json.dumps(describe_api(), indent=2))
