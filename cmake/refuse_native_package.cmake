message(FATAL_ERROR "This build runs only on processors like this machine's. For packages, run: "
                    "cmake --preset package && cmake --build --preset package")
