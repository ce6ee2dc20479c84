"""The owner of a running install, who sends the same requests as the pages do, with no browser."""

import re

import requests

from tests.support.browser import OWNER
from tests.support.processes import wait_until


class Visitor:
    def __init__(self, install):
        self.install = install
        self.cookies = {}

    def set_up(self):
        self.get("/set-up/")
        assert self.post("/set-up/", OWNER).is_redirect
        return self

    def get(self, path):
        return self._send("GET", path)

    def post(self, path, fields=None, files=None):
        headers = {"X-CSRFToken": self.cookies["csrftoken"]}
        return self._send("POST", path, data=fields, files=files, headers=headers)

    def send_files(self, letter, sources, **fields):
        """`letter` is a name and its content, and `sources` maps names to contents."""
        files = [("letter", letter), *(("sources", each) for each in sources.items())]
        return self.post("/matters/new/", fields, files)

    def upload(self, letter, sources, **fields):
        """The address of the new matter's dashboard."""
        response = self.send_files(letter, sources, **fields)
        assert response.is_redirect, response.text
        return response.headers["Location"].removesuffix("documents/")

    def review(self, letter, sources, **fields):
        return self.upload(letter, sources, start="", **fields)

    def report(self, matter):
        """Waits for the matter's review to end in a verdict."""
        pattern = re.compile(r'href="([^"]+/report\.json)"')
        link = wait_until(lambda: pattern.search(self.get(matter).text), "a verdict", interval=0.3)
        return self.get(link[1]).json()

    def _send(self, method, path, **options):
        # A session for each request, so that threads can share one visitor.
        with requests.Session() as session:
            session.trust_env = False
            response = session.request(
                method,
                self.install.url + path,
                cookies=dict(self.cookies),
                allow_redirects=False,
                **options,
            )
        self.cookies |= response.cookies.get_dict()
        return response
