"""The HTTP API: one blueprint for each area."""

from flask import Blueprint

from vocabgen.web.api import items, levels, library, openapi

blueprint = Blueprint("api", __name__)
blueprint.register_blueprint(openapi.blueprint)
for area in (items.blueprint, library.blueprint, levels.blueprint):
    blueprint.register_blueprint(area, url_prefix=f"/api/v1{area.url_prefix or ''}")
