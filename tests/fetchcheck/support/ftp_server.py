"""Serves a folder by FTP on a loopback port. A file named cut-* breaks off midway."""

import errno
import io
import logging
import os
import sys

from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.filesystems import AbstractedFS
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.servers import FTPServer


class BreakingFile(io.FileIO):
    def read(self, size=-1):
        if self.tell() > 0:
            raise OSError(errno.EIO, "the disk broke")
        return super().read(4)


class Files(AbstractedFS):
    def open(self, filename, mode):
        breaks = os.path.basename(filename).startswith("cut-")
        return BreakingFile(filename) if breaks else super().open(filename, mode)


port, folder = sys.argv[1:]
logging.basicConfig(level=logging.CRITICAL)
FTPHandler.authorizer = DummyAuthorizer()
FTPHandler.authorizer.add_anonymous(folder)
FTPHandler.abstracted_fs = Files
FTPHandler.use_sendfile = False
FTPServer(("127.0.0.1", int(port)), FTPHandler).serve_forever()
