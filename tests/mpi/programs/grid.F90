! Makes one grid, one message and one failed send through the binding that -DBINDING chooses:
! 1 mpif.h, 2 mpi, 3 mpi_f08.
program grid
#if BINDING == 3
  use mpi_f08
#elif BINDING == 2
  use mpi
#endif
  implicit none
#if BINDING == 1
  include 'mpif.h'
#endif
#if BINDING == 3
  type(MPI_Comm) :: copy
  type(MPI_Errhandler) :: handler
  procedure(MPI_Comm_errhandler_function) :: ignore_error
#else
  integer :: copy, handler
  external :: ignore_error
#endif
  integer :: dims(2), error

  dims = 0
  call MPI_Init(error)
  call MPI_Dims_create(72, 2, dims, error)
  call MPI_Comm_dup(MPI_COMM_WORLD, copy, error)
  call MPI_Comm_create_errhandler(ignore_error, handler, error)
  call MPI_Comm_set_errhandler(copy, handler, error)
  call MPI_Send(dims, 2, MPI_INTEGER, 99, 0, copy, error)
  call MPI_Sendrecv_replace(dims, 2, MPI_INTEGER, 0, 0, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE, error)
  call MPI_Comm_free(copy, error)
  print '(a, i0, a, i0)', 'grid ', dims(1), ' x ', dims(2)
  call MPI_Finalize(error)
end program grid

subroutine ignore_error(comm, code)
#if BINDING == 3
  use mpi_f08
  type(MPI_Comm) :: comm
#else
  integer :: comm
#endif
  integer :: code
end subroutine ignore_error
