# Makes CMakeLists.txt build the core as an extension module for Pyodide, whose ABI sets these flags.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)
set(CMAKE_STRIP "")
add_compile_options(-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
# Linking at -O2 would run a newer binaryen than conda-forge pairs with this Emscripten.
add_link_options(
  -O1 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_PyInit__core)
