"""The router that each feature makes its routes on."""

from fastapi import APIRouter

from ally.protocol.base import API_PREFIX, ErrorBody


def api_router(*tags: str, prefix: str = "", documented: bool = True) -> APIRouter:
    """Make a router whose routes have their final paths.

    The app takes them as they are, since including a router would build each anew.
    """
    return APIRouter(
        prefix=API_PREFIX + prefix,
        tags=list(tags),
        include_in_schema=documented,
        generate_unique_id_function=lambda route: route.name,
        responses={"4XX": {"model": ErrorBody, "description": "Refused"}},
    )
