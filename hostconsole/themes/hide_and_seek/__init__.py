"""Hide and Seek Tag, by Paradise and yukieshnook."""
