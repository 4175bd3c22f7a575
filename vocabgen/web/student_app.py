"""An application that holds the students' pages and nothing else."""

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from vocabgen.exports.attribution import credit
from vocabgen.web.app import SECURITY_HEADERS
from vocabgen.web.pages import students


def create_student_app() -> Flask:
    """What is opened to the network. It has no sign-in, so no token or cookie opens more of it."""
    app = Flask(__name__, static_folder=None)
    # Named only now, so that Flask adds no route for the teacher's scripts.
    app.static_folder = "static"
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.add_template_global(credit)
    app.register_blueprint(students.blueprint)
    app.register_error_handler(HTTPException, students.refuse_http)

    @app.after_request
    def secure(response: Response) -> Response:
        response.headers.update(SECURITY_HEADERS)
        return response

    return app
