/* Gives the variables of the rank record pages of their own, so that a file can be mapped there. */
SECTIONS
{
    .pvarium_record (NOLOAD) : ALIGN(CONSTANT(MAXPAGESIZE))
    {
        HIDDEN(record_start = .);
        KEEP(*(SORT(.bss.pvarium_record.*)))
        . = ALIGN(CONSTANT(MAXPAGESIZE));
        HIDDEN(record_end = .);
    }
}
INSERT AFTER .data;
