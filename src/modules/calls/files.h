/* What a blocking read has found in a file. Its status does not tell: MPI libraries leave it
 * untouched, or report all that was asked for. So this works it out from the view and the size of
 * the file. */
#ifndef PVARIUM_MODULES_CALLS_FILES_H
#define PVARIUM_MODULES_CALLS_FILES_H

#include "mpi/pmpi.h"

/* Each follows a call that has succeeded. */
void file_note_opened(MPI_File file, int mode);
void file_note_view(MPI_File file, MPI_Datatype etype, MPI_Datatype filetype);
void file_forget_size(MPI_File file);

/* These take any handle. The last two give a file pointer, or -1. */
void file_forget(const MPI_File *file);
MPI_Offset file_position(MPI_File file);
MPI_Offset file_shared_position(MPI_File file);

/* How many of `bytes` lie in the file, from that offset in its view on. */
uint64_t file_bytes_at(MPI_File file, MPI_Offset offset, uint64_t bytes);

#endif
