//! Draw lists to meshes and to images.
