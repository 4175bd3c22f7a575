"""Two gunicorns and a worker, each with a home of its own, and the nginx of docs/deployment.md."""

import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from os import environ
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
import trustme
from sqlalchemy import NullPool, create_engine

from scripts.servers import free_port, gunicorn, is_listening, redis, running, worker
from tests.conftest import postgres_database
from vocabgen.services.pilots.reporting import DEMO
from vocabgen.web.throttle import WRONG_TOKENS

MANUAL = Path(__file__).parents[2] / "docs/deployment.md"
NAME = "Zzyzx Testpupil"


class Caller(requests.Session):
    """A script or a browser. Each request goes to the next of its addresses."""

    def __init__(self, *addresses, token=None):
        super().__init__()
        self.addresses, self.trust_env = cycle(addresses), False
        if token:
            self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, path, **options):
        options |= {"allow_redirects": False, "timeout": 120}
        return super().request(method, next(self.addresses) + path, **options)

    def api(self, method, path, **options):
        answer = self.request(method, f"/api/v1{path}", **options)
        assert answer.ok, answer.text
        return answer.json()

    def until(self, path, ready):
        give_up = time.monotonic() + 300
        while not ready(state := self.api("GET", path)):
            assert time.monotonic() < give_up
            time.sleep(0.2)
        return state


@pytest.fixture(scope="module")
def cluster(servers, tmp_path_factory):
    """The first gunicorn is called directly. The second believes a proxy."""
    folder, ports = tmp_path_factory.mktemp("cluster"), [free_port(), free_port()]
    with ExitStack() as stack:
        shared = {
            # Not migrated, so that the processes race to do it and to make the secrets.
            "VOCABGEN_DATABASE_URL": stack.enter_context(postgres_database("template0")),
            "VOCABGEN_REDIS_URL": stack.enter_context(redis()),
        }

        def machine(name, **own):
            log = stack.enter_context((folder / f"{name}.log").open("wb"))
            variables = environ | shared | own | {"VOCABGEN_HOME": str(folder / f"home-{name}")}
            return {"env": variables, "stdout": log, "stderr": log}

        stack.enter_context(worker(**machine("worker")))
        for port, proxies in zip(ports, "01", strict=True):
            options = machine(port, VOCABGEN_PROXIES=proxies)
            stack.enter_context(gunicorn(port, "--access-logfile", "-", **options))
        command = [sys.executable, "-m", "vocabgen", "token"]
        token = subprocess.check_output(command, env=machine("operator")["env"], text=True).strip()
        addresses = [f"http://127.0.0.1:{port}" for port in ports]
        yield SimpleNamespace(
            folder=folder,
            ports=ports,
            addresses=addresses,
            token=token,
            database=shared["VOCABGEN_DATABASE_URL"],
            script=Caller(*addresses, token=token),
        )
    assert list(folder.glob("home-*")) == []


@pytest.fixture(scope="module")
def nginx(cluster, needs):
    """The manual's settings, with our ports and files, and with one machine that is down."""
    program = needs(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    folder, plain, secure = cluster.folder, free_port(), free_port()
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    issued.private_key_pem.write_to_path(folder / "key.pem")
    site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1]
    for printed, ours in {
        "127.0.0.1:8765": f"127.0.0.1:{free_port()}; server 127.0.0.1:{cluster.ports[1]}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "/etc/ssl/vocabgen": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert printed in site
        site = site.replace(printed, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    whole = f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch} {site} }}"
    (folder / "nginx.conf").write_text(whole)
    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"]
    with running(command, lambda: is_listening(secure)):
        yield SimpleNamespace(
            plain=f"http://127.0.0.1:{plain}", secure=f"https://127.0.0.1:{secure}"
        )


@pytest.fixture
def sitting(cluster):
    item = {"id": "one", "kind": "written", "stem": "Which?", "options": ["no", "yes"], "answer": 1}
    cluster.script.api("POST", "/bank/items", json={"items": [item]})
    quiz = cluster.script.api("POST", "/quizzes", json={"title": "Quiz", "ids": ["one"]})
    rules = {"shuffle_options": False}
    return cluster.script.api("POST", "/sittings", json={"quizzes": [quiz["id"]], "rules": rules})


def join(phone, sitting, name):
    """Join, and return a function that hands in an answer."""
    path = f"/s/{sitting['link']}"
    proof = re.search(r'name="proof" value="(\w+)"', phone.get(path).text)[1]
    status = phone.post(path, data={"proof": proof, "who": name}).status_code

    def answer(option, number=1):
        batch = {"changes": [{"number": number, "place": 0, "option": option}]}
        return phone.post(f"{path}/answers", json=batch, headers={"X-Proof": proof})

    return status, answer


def logs_of(cluster):
    return "".join(file.read_text() for file in cluster.folder.glob("*.log"))


def test_a_browser_signs_in_on_one_machine_and_posts_to_the_other(cluster):
    browser = Caller(*cluster.addresses)
    assert browser.get("/", params={"token": cluster.token}).status_code == 303
    cookie = {"Cookie": f"vocabgen_session={browser.cookies['vocabgen_session']}"}
    csrf = re.search(r'name="csrf" content="(.+?)"', browser.get("/", headers=cookie).text)[1]
    for _ in cluster.addresses:
        headers = cookie | {"X-CSRF-Token": csrf}
        browser.api("POST", "/inspect", json={"text": "It was a dry year."}, headers=headers)
    for _ in cluster.addresses:
        assert browser.get("/health").json() == {"database": "ok", "queue": "ok"}


def test_a_text_added_on_one_machine_serves_the_others_and_a_job(cluster, text):
    script = cluster.script
    script.api("POST", "/library/texts", json={"collection": "ours", "texts": [{"text": text}]})
    wanted = {"words": ["obstacle"], "collections": ["ours"], "context": "sentence", "seed": 1}
    (item,) = script.api("POST", "/generate", json=wanted)["items"]
    assert item["passage"]["text"] in text

    job = "/jobs/" + script.api("POST", "/jobs", json=wanted)["id"]
    assert script.until(job, lambda now: now["state"] != "running")["state"] == "done"
    for _ in cluster.addresses:
        assert script.api("GET", f"{job}/export?format=json")["items"][0]["id"] == item["id"]

    script.api("DELETE", "/library/collections/ours")
    for _ in cluster.addresses:
        assert script.post("/api/v1/generate", json=wanted).status_code == 400


def test_students_go_from_machine_to_machine(cluster, sitting):
    def sit(number):
        # Two students try each name at once, starting on different machines.
        phone = Caller(*cluster.addresses[:: (-1) ** number])
        status, answer = join(phone, sitting, f"Student {number // 2}")
        return status == 303 and [answer(0).json()["saved"], answer(1, 2).json()["saved"]]

    with ThreadPoolExecutor(8) as pool:
        assert [saved for saved in pool.map(sit, range(16)) if saved] == [[True, True]] * 8
    _, answer = join(Caller(*cluster.addresses), sitting, "Latecomer")
    cluster.script.api("PATCH", f"/sittings/{sitting['id']}", json={"state": "closed"})
    for _ in cluster.addresses:
        assert not answer(1).json()["saved"]
    for _ in cluster.addresses:
        students = cluster.script.api("GET", f"/sittings/{sitting['id']}")["students"]
        assert [student["score"] for student in students] == [1] * 8 + [0]


def test_a_pilot_is_made_by_the_worker_and_given_by_either_machine(cluster):
    script, brief = cluster.script, {"targets": 16, "forms": 2, "words": DEMO.words, "seed": 1}
    path = "/pilots/" + script.api("POST", "/pilots", json=brief)["id"]
    pilot = script.until(path, lambda now: now["pilot"]["state"] != "making")["pilot"]
    assert (pilot["state"], len(pilot["seats"])) == ("ready", 16)
    assert script.api("GET", f"{path}/review") == script.api("GET", f"{path}/review")
    opened = script.api("POST", f"{path}/sittings", json={})
    assert [each["sitting"] for each in script.api("GET", f"{path}/sittings")] == [opened]


def test_through_nginx_all_goes_by_tls_and_no_secret_is_logged(cluster, nginx, sitting):
    browser = Caller(nginx.secure)
    browser.verify = str(cluster.folder / "authority.pem")
    link = f"/?token={cluster.token}"
    assert Caller(nginx.plain).get(link).headers["Location"].startswith("https://")
    assert browser.get(link).status_code == 303
    given = browser.api("GET", f"/sittings/{sitting['id']}/link")["url"]
    assert given == f"{nginx.secure}/s/{sitting['link']}"
    _, answer = join(browser, sitting, NAME)
    assert answer(1).json()["saved"]
    assert [cookie.secure for cookie in browser.cookies] == [True, True]
    assert browser.get(f"/classes/{NAME}").status_code == 404

    # PostgreSQL quotes the row that breaks a rule, name and all.
    database = create_engine(cluster.database, isolation_level="AUTOCOMMIT", poolclass=NullPool)
    with database.connect() as connection:
        rule = "CONSTRAINT broken"
        connection.exec_driver_sql(f"ALTER TABLE attempts ADD {rule} CHECK (false) NOT VALID")
        status = answer(0, 2).status_code
        connection.exec_driver_sql(f"ALTER TABLE attempts DROP {rule}")
    assert status == 500
    assert Caller(*cluster.addresses).get(f"{link}&{'x' * 5000}").status_code in (400, 414)

    logged = logs_of(cluster)
    for expected in ("IntegrityError", "Invalid request", "POST /s/<link>/answers 200"):
        assert expected in logged
    assert "127.0.0.1 POST /s/<link> 303" in (cluster.folder / "vocabgen.log").read_text()
    for secret in (cluster.token, sitting["link"], *NAME.split()):
        assert secret not in logged


def test_machines_count_wrong_tokens_together_by_the_address_that_they_may_believe(cluster):
    def status(machine, token, claimed):
        caller = Caller(cluster.addresses[machine], token=token)
        return caller.get("/api/v1/jobs", headers={"X-Forwarded-For": claimed}).status_code

    # This uses up the allowance of loopback, so it comes last.
    for attempt in range(WRONG_TOKENS.per_minute):
        assert status(0, "wrong", f"192.0.2.{attempt}") == 401
    assert status(1, cluster.token, "192.0.2.1, 127.0.0.1") == 429
    assert status(1, cluster.token, "192.0.2.1") == 200
