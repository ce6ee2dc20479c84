"""An S3 server on loopback. Its made-up keys keep boto from looking anywhere for real ones."""

import logging
import uuid

KEYS = {
    "AWS_ACCESS_KEY_ID": "testing",
    "AWS_SECRET_ACCESS_KEY": "testing",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
}


class S3:
    def __enter__(self):
        from moto.server import ThreadedMotoServer

        logging.getLogger("werkzeug").setLevel(logging.WARNING)
        self._server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
        self._server.start()
        self.url = "http://{}:{}".format(*self._server.get_host_and_port())
        return self

    def __exit__(self, *error):
        self._server.stop()

    def new_storage(self):
        """An entry for Django's STORAGES, on an empty bucket."""
        options = {"bucket_name": self._new_bucket(), "endpoint_url": self.url}
        return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}

    def new_environment(self):
        """The variables that put an install's files in an empty bucket."""
        return KEYS | {"COLDREAD_S3_BUCKET": self._new_bucket(), "COLDREAD_S3_ENDPOINT": self.url}

    def _new_bucket(self):
        import boto3

        name = uuid.uuid4().hex
        boto3.Session().client("s3", endpoint_url=self.url).create_bucket(Bucket=name)
        return name
