! Makes one grid through the binding that -DBINDING chooses: 1 mpif.h, 2 mpi, 3 mpi_f08.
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
#else
  integer :: copy
#endif
  integer :: dims(2), error

  dims = 0
  call MPI_Init(error)
  call MPI_Dims_create(72, 2, dims, error)
  call MPI_Comm_dup(MPI_COMM_WORLD, copy, error)
  call MPI_Comm_free(copy, error)
  print '(a, i0, a, i0)', 'grid ', dims(1), ' x ', dims(2)
  call MPI_Finalize(error)
end program grid
