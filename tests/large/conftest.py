import dask.array
import numpy as np
import pytest
import zarr


@pytest.fixture(params=["text", "crlf", "npy", "fortran", "zarr", "dask", "strings", "rows"])
def stored(request, tmp_path):
    """Turns an array of codes into each kind of large grid."""

    def store(codes):
        kind, path = request.param, tmp_path / "grid"
        rows = [row.tobytes() for row in codes]
        if kind == "text":
            path.write_bytes(b"\n".join(rows) + b"\n")
        elif kind == "crlf":
            path.write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(rows))
        elif kind == "zarr":
            zarr.create_array(path, data=codes, chunks=(5, 4))
        elif kind == "dask":
            return dask.array.from_array(codes, chunks=(4, 6))
        elif kind == "rows":
            return [row.decode() for row in rows]
        else:
            forms = {"fortran": np.asfortranarray(codes), "strings": codes.view("S1").astype(">U1")}
            with path.open("wb") as stream:
                np.save(stream, forms.get(kind, codes))
        return path

    return store
