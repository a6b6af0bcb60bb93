"""A seccomp filter, for the ways round a sandbox's limits that namespaces leave open."""

import errno
import platform
import struct

# By the machine: the kernel's name for its calling convention, and the numbers of
#   socket, since some kinds reach past a network namespace, as does io_uring_setup;
#   memfd_create, memfd_secret, shmget, msgget and semget, whose memory no process is charged for;
#   add_key, request_key and keyctl, since the user's keyring is inherited.
_MACHINES = {
    "x86_64": (0xC000003E, (41, 425, 319, 447, 29, 68, 64, 248, 249, 250)),
    "aarch64": (0xC00000B7, (198, 425, 279, 447, 194, 186, 190, 217, 218, 219)),
}
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_NUMBER, _CONVENTION = 0, 4
_ALLOW, _REFUSE = 0x7FFF0000, 0x00050000 | errno.EPERM
_FIRST_X32_CALL = 0x40000000


def is_known_machine() -> bool:
    return platform.machine() in _MACHINES


def filter_program() -> bytes:
    """In classic BPF: an operation, how many to skip if true and if false, and a value."""
    convention, refused = _MACHINES[platform.machine()]
    refuse = _RETURN, 0, 0, _REFUSE
    program = [(_LOAD, 0, 0, _CONVENTION), (_IF_EQUAL, 1, 0, convention), refuse]
    program += [(_LOAD, 0, 0, _NUMBER), (_IF_AT_LEAST, 0, 1, _FIRST_X32_CALL), refuse]
    for number in refused:
        program += [(_IF_EQUAL, 0, 1, number), refuse]
    program.append((_RETURN, 0, 0, _ALLOW))
    return b"".join(struct.pack("HBBI", *instruction) for instruction in program)
