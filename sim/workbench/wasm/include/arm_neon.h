/* Empty, for xxHash 0.8.3, which includes it for WebAssembly even when told to use no vectors. */
#pragma once
