"""Stored artifacts, and the services that make them."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from pagesight.model.artifacts import ArtifactKind
from pagesight.server import shapes
from pagesight.server.answers import json_response
from pagesight.server.context import Repo, Server, WritableRepo
from pagesight.server.v1.bodies import described, document_of, read_order
from pagesight.server.v1.jobs import MAY_BE_A_JOB, Runner
from pagesight.server.work.deriving import RunService, StorePage
from pagesight.server.work.elements import DescribeElement, ListElements
from pagesight.server.work.pictures import PNG, DrawPage, ExportArtifact
from pagesight.server.work.places import artifact_row, page_iri, stored_row

router = APIRouter(prefix="/repositories/{repo}", tags=["artifacts"])

_THUMBNAILS_KEPT = 500
_PICTURE: dict[int | str, dict[str, Any]] = {200: {"content": {PNG: {}}}}


@router.post(
    "/pages",
    status_code=201,
    response_model=shapes.NewArtifact,
    responses=MAY_BE_A_JOB,
    openapi_extra=described(shapes.SourceOrder),
)
async def store_page(server: Server, repo: WritableRepo, request: Request, run: Runner) -> Response:
    """Render a URL or an upload, and store the page with its screenshot."""
    document = document_of(*await read_order(request, shapes.SourceOrder), server)
    return await run(f"Render {document.name}", StorePage(repo.place, document), 201)


@router.post("/artifacts", status_code=201, response_model=shapes.NewArtifact, responses=MAY_BE_A_JOB)
async def run_service(server: Server, repo: WritableRepo, order: shapes.ServiceOrder, run: Runner) -> Response:
    """Run a service and store its result. Steps that it needs before it are run and stored too."""
    parent = None if order.parent is None else (await run_in_threadpool(repo.store.info, order.parent)).iri
    work = RunService(repo.place, server.settings, order.service, order.parameters, parent, order.url, order.password)
    return await run(f"Run {order.service} on {order.parent or order.url or 'a page'}", work, 201)


@router.get("/artifacts", response_model=list[shapes.Artifact])
def list_artifacts(
    repo: Repo,
    page: Annotated[str | None, Query(description="Only this page and what was derived from it.")] = None,
    kind: ArtifactKind | None = None,
) -> Response:
    """Oldest first."""
    pages: dict[str | None, str] = {}
    rows = []
    for info in repo.store.list(page=page):
        pages[info.iri] = info.iri if info.kind == "Page" else pages.get(info.parent) or page_iri(repo.store, info)
        if kind in (None, info.kind):
            rows.append(artifact_row(info, pages[info.iri]))
    return json_response(rows)


@router.get("/artifacts/{artifact}", response_model=shapes.Artifact)
def get_artifact(repo: Repo, artifact: str) -> Response:
    return json_response(stored_row(repo.store, repo.store.info(artifact)))


@router.delete("/artifacts/{artifact}", status_code=204)
async def delete_artifact(repo: WritableRepo, artifact: str) -> None:
    """Delete an artifact with its annotations, and all that was derived from it."""
    async with repo.editing:
        await run_in_threadpool(repo.store.delete, artifact)


@router.get("/artifacts/{artifact}/screenshot", response_class=Response, responses=_PICTURE)
async def get_screenshot(server: Server, repo: Repo, artifact: str) -> Response:
    """Its page as it looked, perhaps scaled down. Where no screenshot was kept, the boxes are drawn."""
    if screenshot := await run_in_threadpool(repo.store.screenshot, artifact):
        return Response(screenshot, media_type=PNG)
    return (await server.views.run(DrawPage(repo.place, artifact))).response()


@router.get("/artifacts/{artifact}/thumbnail", response_class=Response, responses=_PICTURE)
async def get_thumbnail(server: Server, repo: Repo, artifact: str) -> Response:
    """The top of its page, in 320 × 240 pixels."""
    key = await run_in_threadpool(lambda: f"{repo.store.info(artifact)} {repo.store.revision(artifact)}")
    picture = repo.thumbnails.pop(key, None)
    picture = picture or (await server.views.run(DrawPage(repo.place, artifact, is_thumbnail=True))).body
    repo.thumbnails[key] = picture
    if len(repo.thumbnails) > _THUMBNAILS_KEPT:
        del repo.thumbnails[next(iter(repo.thumbnails))]
    return Response(picture, media_type=PNG)


@router.get("/artifacts/{artifact}/elements", response_model=shapes.Elements)
async def list_elements(server: Server, repo: Repo, artifact: str, request: Request) -> Response:
    """Its boxes, areas or chunks with their places, tags and relations, in a form that suits large pages."""
    iri = (await run_in_threadpool(repo.store.info, artifact)).iri
    compress = "gzip" in request.headers.get("accept-encoding", "")
    return (await server.views.run(ListElements(repo.place, iri, compress))).response()


@router.get("/artifacts/{artifact}/elements/{element}", response_model=shapes.Element)
async def get_element(server: Server, repo: Repo, artifact: str, element: str) -> Response:
    """One element, by the name that follows the # of its IRI."""
    return (await server.views.run(DescribeElement(repo.place, artifact, element))).response()


@router.get("/artifacts/{artifact}/export", response_class=Response)
async def export_artifact(
    server: Server,
    repo: Repo,
    artifact: str,
    request: Request,
    format: Literal["pagesight", "png", "html", "xml", "json", "ttl", "md"] = "json",
) -> Response:
    """The artifact as a file to save."""
    work = ExportArtifact(repo.place, (await run_in_threadpool(repo.store.info, artifact)).iri, f".{format}")
    return (await server.jobs.run(f"Export {artifact}", work, request)).response()
