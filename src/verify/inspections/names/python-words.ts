const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const BUILT_IN_NAMES = words(`
  ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError
  BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError
  ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception
  ExceptionGroup False FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError
  ImportError ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError
  KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError None NotADirectoryError NotImplemented
  NotImplementedError OSError OverflowError PendingDeprecationWarning PermissionError ProcessLookupError
  PythonFinalizationError RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning
  StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError True
  TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError
  UnicodeWarning UserWarning ValueError Warning WindowsError ZeroDivisionError abs aiter all anext any ascii
  basestring bin bool breakpoint bytearray bytes callable chr classmethod compile complex copyright credits delattr
  dict dir display divmod ellipsis enumerate eval exec exit filter float format frozendict frozenset get_ipython getattr globals hasattr hash help hex id
  input int isinstance issubclass iter len license list locals long map max memoryview min next object oct open ord
  pow print property quit range raw_input repr reveal_type reversed round set setattr slice sorted staticmethod str
  sum super tuple type unicode vars xrange zip`);

/** Of every Python 3, with the packaging tools that come with it. */
export const STANDARD_MODULES = words(`
  abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii
  bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
  compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses
  datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp
  fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib
  heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3
  linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
  multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb
  pickle pickletools pip pipes pkg_resources pkgutil platform plistlib poplib posix posixpath pprint profile profiling pstats
  pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter
  runpy sched secrets select selectors setuptools shelve shlex shutil signal site smtpd smtplib sndhdr socket
  socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct
  subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading
  time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types typing
  unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml
  xmlrpc zipapp zipfile zipimport zlib zoneinfo`);

/** Modules whose name is no part of their package's, and those that a package always brings along. */
export const PACKAGES_OF: Readonly<Record<string, string>> = {
  PIL: 'pillow',
  cv2: 'opencv',
  sklearn: 'scikit-learn',
  skimage: 'scikit-image',
  bs4: 'beautifulsoup4',
  attr: 'attrs',
  Crypto: 'pycryptodome',
  MySQLdb: 'mysqlclient',
  fitz: 'pymupdf',
  bson: 'pymongo',
  gridfs: 'pymongo',
  dns: 'dnspython',
  rest_framework: 'djangorestframework',
  mpl_toolkits: 'matplotlib',
  win32api: 'pywin32',
  win32com: 'pywin32',
  google: 'protobuf',
  werkzeug: 'flask',
  jinja2: 'flask',
  markupsafe: 'flask jinja2',
  itsdangerous: 'flask',
  click: 'flask typer',
  starlette: 'fastapi',
  pydantic: 'fastapi ninja',
  pydantic_core: 'pydantic fastapi ninja',
  botocore: 'boto3',
  urllib3: 'requests',
  asgiref: 'django',
  kombu: 'celery',
  numpy: 'pandas scipy scikit matplotlib torch',
  sqlalchemy: 'sqlmodel alembic',
  typing_extensions: 'pydantic mypy',
};
